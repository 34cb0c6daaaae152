"""Frozen data: cards, campaign state, actions and facts. Imports no other layer."""
