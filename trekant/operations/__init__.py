"""Running the site: the server, databases, backups, health, proxies, checks and upkeep."""
