"""Fields as the site's pages send them."""

USUAL_MATCH = {"length": "400", "rules": "standard"}
