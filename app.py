import streamlit as st

from nnviz.ui import shell

with shell.page("home"):
    st.write("x")
