FROM python:3.13-slim

RUN useradd --create-home --uid 1000 app
WORKDIR /home/app

COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt

COPY --chown=app . .
USER 1000

# Fills numba's cache, so that the first visitor doesn't wait for the compiler.
RUN python -c "from nnviz.som.online import warm_up; warm_up()"

ENV NNVIZ_HOSTED=1 STREAMLIT_SERVER_PORT=8501
EXPOSE 8501
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import os, urllib.request as web; web.urlopen(f'http://127.0.0.1:{os.environ[\"STREAMLIT_SERVER_PORT\"]}/_stcore/health', timeout=10)"]
CMD ["python", "-m", "nnviz", "--host", "0.0.0.0", "--no-browser"]
