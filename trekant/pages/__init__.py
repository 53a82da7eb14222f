"""This app serves the front page, the content pages and the files for crawlers."""
