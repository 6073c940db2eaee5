"""Where a link carries a character. It stands alone because launch needs it, and none of the readers."""

SHARE_ROUTE = "#/share/"
