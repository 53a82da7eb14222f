# No image is built in CI. tests/operations/test_dockerfile.py runs these steps under the same limits.
FROM python:3.11-slim
COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt '/src[postgres]' \
    && install -d -m 700 -o 10001 -g 10001 /data
USER 10001:10001
ENV TREKANT_DATA_DIR=/data PORT=8000 container=docker
VOLUME /data
EXPOSE 8000
# The first start after an upgrade migrates, which can take minutes.
HEALTHCHECK --start-period=10m CMD python -c "import os, urllib.request as web; web.urlopen(f'http://127.0.0.1:{os.environ[\"PORT\"]}/healthz')"
# Without --workers there is one for each of the host's cores, whatever the container may use.
CMD ["trekant", "serve", "--workers", "2"]
