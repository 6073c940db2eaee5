"""The Fights tab: encounters and the fight tracker."""
