"""Running a site: start-up, health, backups and restoring."""
