"""Markdown as HTML that is safe to show, and that suits the pages' content security policy."""

from django.utils.safestring import SafeString


def to_html(text: str) -> SafeString:
    if not text:
        return SafeString()
    # Here, so that a site with no pages starts without it.
    from markdown_it import MarkdownIt

    # With `breaks`, an address keeps its lines.
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True})
    parser.enable(["table", "strikethrough"])
    tokens = parser.parse(text)
    for token in tokens:
        # The page has its own first heading.
        if token.tag == "h1":
            token.tag = "h2"
        # The policy forbids styles in attributes.
        if style := token.attrs.pop("style", None):
            token.attrSet("data-align", str(style).removeprefix("text-align:"))
    return SafeString(parser.renderer.render(tokens, parser.options, {}))
