"""Text that Textual is to show as it is."""

from rich.text import Text

from fulcrum_cli.views.text import harmless, unglued


def plain(text: str, style: str = "") -> Text:
    """Textual reads a bare string as markup, so all that a player may have typed passes through here."""
    return Text(unglued(harmless(text)), style)
