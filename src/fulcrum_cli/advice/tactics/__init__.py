"""How the policy fights on the board."""
