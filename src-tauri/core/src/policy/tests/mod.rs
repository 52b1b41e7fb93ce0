mod draft;
mod refresh;
