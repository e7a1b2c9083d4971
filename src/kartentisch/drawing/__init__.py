"""What boards are made of: the canvas, cards, charts and template parts."""
