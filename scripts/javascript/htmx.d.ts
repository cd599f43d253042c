// django-htmx serves htmx as a classic script. Its npm package is here only for the types.
declare const htmx: typeof import("htmx.org").default;
