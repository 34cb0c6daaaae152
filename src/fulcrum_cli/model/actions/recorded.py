"""Every action that the journal records."""

from fulcrum_cli.model.actions import Action, board, day, mission, rolls, setup

RECORDED: dict[str, type[Action]] = {
    kind.tag(): kind
    for module in (setup, day, mission, rolls, board)
    for kind in vars(module).values()
    if isinstance(kind, type) and issubclass(kind, Action) and kind.tag() != kind.__name__
}
