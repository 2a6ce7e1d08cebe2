"""What the application does, with no Qt. `session.py` wires the parts together."""
