"""The arithmetic of Savage Worlds, in three editions."""
