# Serves the workspace that is mounted at /data. From the top of the checkout:
#   docker build -f deploy/Dockerfile -t harld .
#   docker run -p 127.0.0.1:8000:8000 -v "$PWD/wiki:/data:ro" harld
FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY harld harld
COPY ontology ontology
COPY shapes shapes
COPY queries queries
RUN python -m venv /opt/harld && /opt/harld/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.11-slim
COPY --from=build /opt/harld /opt/harld
RUN useradd --system harld && install -d -o harld /state
USER harld
ENV PATH=/opt/harld/bin:$PATH XDG_STATE_HOME=/state HF_HOME=/state/huggingface PORT=8000
EXPOSE 8000
HEALTHCHECK CMD python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:$PORT/health', timeout=5)"
ENTRYPOINT ["sh", "-c", "exec harld serve /data --host 0.0.0.0 --port $PORT \"$@\"", "harld"]
CMD ["--access-log"]
