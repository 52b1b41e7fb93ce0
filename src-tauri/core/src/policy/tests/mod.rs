mod draft;
mod refresh;
mod stage;
