"""The Tactical Display, as a widget."""

from dataclasses import dataclass

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from fulcrum_cli.model.board import Board
from fulcrum_cli.model.display import Area
from fulcrum_cli.ui.widgets.board_scene import BoardScene, Rows


class TacticalDisplay(Widget):
    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        area: Area

    scene = BoardScene(Board("placement"))
    _drawn: Rows = []  # noqa: RUF012

    def show(self, scene: BoardScene) -> None:
        if scene != self.scene:
            self.scene = scene
            self.on_resize()

    def on_resize(self) -> None:
        self._drawn = []
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at and (area := self.scene.outline(*self.size).area_at(*at)):
            self.post_message(self.Clicked(area))

    def render_line(self, y: int) -> Strip:
        self._drawn = self._drawn or self.scene.drawn(self.scene.outline(*self.size))
        row = self._drawn[y] if y < len(self._drawn) else []
        return Strip(Segment(line.text, Style.parse(line.style)) for line in row).apply_style(self.rich_style)
