"""Which language a visitor reads: the one that they or their link chose, else their browser's."""

import streamlit as st

from nnviz.i18n import _, language, languages
from nnviz.web import link


def adopt_language() -> None:
    in_link = st.query_params.get("lang")
    if in_link is not None and "language" not in st.session_state:
        if in_link.lower() in languages():
            st.session_state["language"] = in_link.lower()
        else:
            link.current().ignored.append("lang")
    of_browser = (st.context.locale or "").lower().partition("-")[0]
    language.set(st.session_state.get("language", of_browser if of_browser in languages() else "en"))
    # Only a chosen language goes into the link, so that otherwise a shared link follows each reader's own browser.
    if "language" in st.session_state:
        link.mirror(lang=language.get())


def language_switch() -> None:
    def choose() -> None:
        st.session_state["language"] = st.session_state["language_switch"]
        link.write()

    st.session_state["language_switch"] = language.get()
    st.segmented_control(
        _("Language"),
        languages(),
        format_func=str.upper,
        key="language_switch",
        on_change=choose,
        required=True,
        size="small",
        label_visibility="collapsed",
    )
