from django.apps import AppConfig

from sweeper_site import catalogues


class SiteConfig(AppConfig):
    name = "sweeper_site"

    def ready(self) -> None:
        for language in catalogues.languages():
            catalogues.install(language, catalogues.read(language))
