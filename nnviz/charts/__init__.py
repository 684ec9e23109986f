"""The drawings that pages and reports share. Nothing here knows Streamlit."""
