from django.utils.deprecation import MiddlewareMixin

htmx_redirects = MiddlewareMixin
MembersOnlyMiddleware = MiddlewareMixin
