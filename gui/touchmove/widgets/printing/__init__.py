"""What all that goes on paper shares: the flow of pages, the diagram and the text."""
