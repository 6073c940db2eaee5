"""State, actions and views. Plain Python: nothing here touches the page."""
