"""The Combat tab: one attack, its odds, tactics and the duel."""
