pub mod count;
pub mod demo;
pub mod sessions;
pub mod show;
pub mod window;
