# From the top of the checkout: docker build -f deploy/Dockerfile -t oyclass .
FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY pyproject.toml uv.lock README.md ./
COPY oyclass oyclass
COPY competitions competitions
COPY games games
COPY templates templates
COPY static static
COPY docs docs
RUN UV_PROJECT_ENVIRONMENT=/opt/oyclass uv sync --locked --no-dev --no-editable --compile-bytecode

FROM python:3.11-slim
RUN useradd --system oyclass && install -d -o oyclass -m 700 /var/lib/oyclass
COPY --from=build /opt/oyclass /opt/oyclass
ENV PATH=/opt/oyclass/bin:$PATH OYCLASS_DATA_DIR=/var/lib/oyclass
# Tablets cannot reach a container's own address, so there is no name to announce.
ENV OYCLASS_NAME=off
USER oyclass
VOLUME /var/lib/oyclass
EXPOSE 8000
ENTRYPOINT ["oyclass"]
CMD ["serve"]
