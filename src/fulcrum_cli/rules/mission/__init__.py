"""A Mission: Pre-Flight, arming, Events, the flight, CSAR and the debrief."""
