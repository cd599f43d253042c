from django.apps import AppConfig


class ApiConfig(AppConfig):
    name = "sweeper_site.api"

    def ready(self) -> None:
        from accounts.export import register
        from sweeper_site.api import tokens

        register("api_tokens", tokens.export)
