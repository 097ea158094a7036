"""The normal modes about an equilibrium."""
