"""Running the site: start-up, proxies, logs, health, outages and backups."""
