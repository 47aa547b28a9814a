"""The interactive plot: its Streamlit component, its routes, and its browser modules."""
