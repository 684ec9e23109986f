"""Plotly figures and lesson frames. Nothing here knows Streamlit."""
