"""Running a site: start-up, health, backups, restoring and pruning."""
