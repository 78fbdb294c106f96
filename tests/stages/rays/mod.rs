//! Ray-tracing pipelines and ray queries.

mod calls;
mod hits;
mod host;
mod queries;
mod scene;
mod structures;
