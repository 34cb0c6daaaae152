"""How the policy sizes up a Mission before it is flown: odds, worth, defenses, crews and loads."""
