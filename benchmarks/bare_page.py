"""The least that a Streamlit page with a chart can do: the yardstick for nnviz's pages."""

import plotly.graph_objects as go
import streamlit as st

value = st.slider("Value", 0, 100, 50)
st.plotly_chart(go.Figure(go.Scatter(y=[0, value, 20]), layout={"title": {"text": f"Value {value}"}}))
