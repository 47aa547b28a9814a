"""From fitted models to what the browser draws. Nothing here knows about Streamlit."""
