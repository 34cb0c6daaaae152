"""What a command adds to its answer while the board is in use: the board's state, and the answers to an attack."""

from fulcrum_cli.gate.tables import LiveTable, Orders
from fulcrum_cli.model.board import Board
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.odds.board import situation
from fulcrum_cli.views.board import board_data
from fulcrum_cli.views.board_odds import offer_lines
from fulcrum_cli.views.page import Page, page


def board_extra(campaign: Campaign, mission: Mission, board: Board) -> Page:
    now = situation(campaign, LiveTable(Orders(dry_run=True), None, iter(())))  # the campaign holds every card in play
    return page({"board": board_data(mission, board, now)}, offer_lines(now.offers) if now.offers else ())
