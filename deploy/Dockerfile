# From the top of the checkout: docker build -f deploy/Dockerfile -t chaguan .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/chaguan \
    && /opt/chaguan/bin/pip install --no-cache-dir --constraint /source/constraints.txt "/source[fast]"

FROM python:3.11-slim
COPY --from=build /opt/chaguan /opt/chaguan
RUN useradd --system --home-dir /data chaguan && install -d -o chaguan -m 700 /data
USER chaguan
ENV PATH=/opt/chaguan/bin:$PATH CHAGUAN_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --start-period=60s \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
CMD ["chaguan", "serve", "--host", "0.0.0.0", "--server", "uvicorn"]
