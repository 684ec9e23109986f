"""The Streamlit parts that every page is built from."""
