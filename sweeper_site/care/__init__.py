"""Looking after the database: migrating, copying and knowing who else is using it."""
