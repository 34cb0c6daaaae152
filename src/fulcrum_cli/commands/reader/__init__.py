"""From a typed line to the commands, or the values, that it stands for."""
