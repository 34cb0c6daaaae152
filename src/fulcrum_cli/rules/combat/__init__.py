"""Combat: attacks, enemy fire, Radio-Electronic Combat and nuclear weapons."""
