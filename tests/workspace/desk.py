"""Use the table's page without a browser."""

import json

from tests.web.apps import opened, texts


def send(app, frame, name="table.csv", key="table_file"):
    data = frame if isinstance(frame, str) else frame.to_csv(index=False)
    assert not app.file_uploader(key=key).upload(name, data.encode()).run().exception
    return app


def uploaded(frame, **query):
    return send(opened("som", source="upload", **query), frame)


def run(app, *unfolded):
    """AppTest forgets which panels are open, so each run is told."""
    for key in unfolded:
        app.session_state[key] = True
    assert not app.run().exception and "went wrong" not in texts(app)
    return app


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label.startswith(label))


def edit(app, panel, column, row, value):
    """Change a cell in the editor that has this column, as a browser would."""
    editor = next(editor for editor in run(app, panel).data_editor if column in editor.value)
    states = app._tree.get_widget_states()
    states.widgets.add(id=editor.proto.id, string_value=json.dumps({"edited_rows": {row: {column: value}}}))
    app.session_state[panel] = True
    assert not app._run(states).exception
    return app


def code(app):
    """The Python that the page prints, which holds every choice in force."""
    app.query_params["tab"] = "download"
    return run(app).code[0].value
