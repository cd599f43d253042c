"""Posts the site's public news to addresses that a superuser gives."""
