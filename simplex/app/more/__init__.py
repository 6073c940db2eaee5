"""The More tab: data, settings, reference and credits."""
