"""The referee of the Tactical Display (chapters 7 to 11). It adds positions and Turns to the shared combat rules."""
