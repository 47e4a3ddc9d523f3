FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY shared shared
COPY server server
COPY client client
RUN python -m venv /opt/yukon \
    && /opt/yukon/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.13-slim
RUN useradd --create-home --uid 1000 yukon && install -d -o yukon /data
COPY --from=build /opt/yukon /opt/yukon
USER yukon
ENV PATH=/opt/yukon/bin:$PATH YUKON_HOST=0.0.0.0 YUKON_PORT=8000 YUKON_DATA_DIR=/data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["python", "-c", \
    "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['YUKON_PORT'])); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
CMD ["yukon-server"]
