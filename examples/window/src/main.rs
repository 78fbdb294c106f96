//! Draws a shader in a resizable window, with winit, ash-window and the raw layer.
//! Edit `shaders.rs` while it runs, and the picture follows each save.
//!
//! With `--check` it asks for a few sizes, compares the picture at each with the CPU's, and ends.

mod gpu;
mod renderer;
mod shaders;
mod swapchain;

use std::time::Instant;

use shader::prelude::*;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

use renderer::Renderer;
use shaders::Frame;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

struct Application {
    /// The renderer comes first, so that it is dropped before its window.
    open: Option<(Renderer, Window)>,
    start: Instant,
    /// The sizes that `--check` has yet to see, last first.
    to_check: Option<Vec<PhysicalSize<u32>>>,
    outcome: Result,
}

fn main() -> Result {
    let to_check = match std::env::args().nth(1).as_deref() {
        None => None,
        Some("--check") => {
            Some([(200, 300), (480, 270), (320, 240)].map(PhysicalSize::from).to_vec())
        }
        Some(_) => return Err("usage: window [--check]".into()),
    };
    let mut application =
        Application { open: None, start: Instant::now(), to_check, outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut application)?;
    application.outcome
}

impl Application {
    fn open(&mut self, events: &ActiveEventLoop) -> Result {
        let window = events.create_window(Window::default_attributes().with_title("shader"))?;
        // SAFETY: the renderer is dropped before the window.
        self.open = Some((unsafe { Renderer::new(&window) }?, window));
        Ok(())
    }

    fn redraw(&mut self, events: &ActiveEventLoop) -> Result {
        let Some((renderer, window)) = &mut self.open else { return Ok(()) };
        let (size, seconds) = (window.inner_size(), self.start.elapsed().as_secs_f32());
        let wanted = self.to_check.as_ref().and_then(|sizes| sizes.last().copied());
        let drawn = renderer.draw(
            [size.width, size.height],
            seconds % std::f32::consts::PI,
            wanted == Some(size),
        )?;
        window.request_redraw();
        let (Some(sizes), Some(wanted)) = (&mut self.to_check, wanted) else { return Ok(()) };
        match drawn {
            Some((frame, row)) if frame.size.as_uvec2() == uvec2(wanted.width, wanted.height) => {
                check(&frame, &row)?;
                sizes.pop();
            }
            _ if seconds > 60.0 => {
                return Err("the window never took the size that was asked for".into());
            }
            _ => _ = window.request_inner_size(wanted),
        }
        if sizes.is_empty() {
            events.exit();
        }
        Ok(())
    }

    fn stop_on_error(&mut self, events: &ActiveEventLoop, outcome: Result) {
        if outcome.is_err() {
            self.outcome = outcome;
            events.exit();
        }
    }
}

impl ApplicationHandler for Application {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.open.is_none() {
            let outcome = self.open(events);
            self.stop_on_error(events, outcome);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::RedrawRequested => {
                let outcome = self.redraw(events);
                self.stop_on_error(events, outcome);
            }
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.open = None;
    }
}

/// Compares the last row of a picture with the fragment shader, called on the CPU.
fn check(frame: &Frame, row: &[[u8; 4]]) -> Result {
    for (x, &[blue, green, red, alpha]) in row.iter().enumerate() {
        let expected =
            shaders::rings(vec4(x as f32 + 0.5, frame.size.y - 0.5, 0.0, 1.0), frame) * 255.0;
        if !u8vec4(red, green, blue, alpha).as_vec4().abs_diff_eq(expected, 2.0) {
            return Err(format!("pixel {x} of the last row is not {expected}").into());
        }
    }
    println!("at {} × {}, the last row is as worked out on the CPU", frame.size.x, frame.size.y);
    Ok(())
}
