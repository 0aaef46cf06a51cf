FROM node:22-bookworm-slim AS node

FROM python:3.11-slim-bookworm AS build
# The build hook makes the pages with the system's npm.
COPY --from=node /usr/local/bin/node /usr/local/bin/node
COPY --from=node /usr/local/lib/node_modules /usr/local/lib/node_modules
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm && python -m venv /opt/leniarium
# PyTorch's default build brings several GB of CUDA libraries, which only the GPU image wants.
ARG TORCH_OPTIONS="--index-url https://download.pytorch.org/whl/cpu"
RUN /opt/leniarium/bin/pip install --no-cache-dir $TORCH_OPTIONS torch==2.13.0
WORKDIR /source
COPY . .
RUN /opt/leniarium/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim-bookworm
COPY --from=build /opt/leniarium /opt/leniarium
RUN useradd --create-home leniarium && install --directory --owner leniarium /data
USER leniarium
ENV PATH=/opt/leniarium/bin:$PATH \
    LENIARIUM_DATA_DIR=/data \
    NUMBA_CACHE_DIR=/data/compiled \
    XDG_CACHE_HOME=/data/downloads \
    PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
CMD ["leniarium", "serve", "--host", "0.0.0.0"]
