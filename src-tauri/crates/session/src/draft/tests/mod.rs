mod draft;
mod file;
mod refresh;
