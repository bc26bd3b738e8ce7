//! Draws meshes with OpenGL, into a texture that is kept, so that an unchanged frame costs one copy.

use std::collections::HashMap;

use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferId, BufferLayout, BufferSource, BufferType, BufferUsage, Equation,
    FilterMode, PassAction, Pipeline, PipelineParams, RenderPass, RenderingBackend, ShaderMeta, ShaderSource,
    TextureAccess, TextureId, TextureParams, TextureSource, UniformBlockLayout, UniformDesc, UniformType,
    UniformsSource, VertexAttribute, VertexFormat, window,
};

use super::atlas::{Atlas, PAGE_SIZE};
use super::mesh::{Mesh, Vertex};
use crate::sprites::Sprites;
use crate::ui::draw::DrawList;
use crate::ui::geometry::{Rect, rect};

const VERTEX_SHADER: &str = "#version 100
attribute vec2 position;
attribute vec2 texel;
attribute vec4 color;
attribute vec4 wash;
uniform vec2 size;
varying highp vec2 uv;
varying lowp vec4 tint;
varying lowp vec2 washes;
void main() {
    gl_Position = vec4(position / size * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
    uv = texel;
    tint = vec4(color.rgb / 255.0, 1.0) * (color.a / 255.0);
    washes = wash.xy / 255.0;
}";

const SHAPE_SHADER: &str = "#version 100
precision highp float;
varying highp vec2 uv;
varying lowp vec4 tint;
varying lowp vec2 washes;
uniform sampler2D image;
void main() {
    vec4 pixel = texture2D(image, uv);
    vec3 greyed = mix(pixel.rgb, vec3(dot(pixel.rgb, vec3(0.3, 0.55, 0.15))), washes.y);
    gl_FragColor = vec4(mix(greyed, pixel.aaa, washes.x), pixel.a) * tint;
}";

const COPY_SHADER: &str = "#version 100
precision highp float;
varying highp vec2 uv;
uniform sampler2D image;
void main() {
    gl_FragColor = texture2D(image, uv);
}";

struct Buffers {
    vertices: BufferId,
    indices: BufferId,
}

struct Canvas {
    area: Rect,
    texture: TextureId,
    pass: RenderPass,
}

pub struct Renderer {
    gpu: Box<dyn RenderingBackend>,
    shapes: Pipeline,
    copy: Pipeline,
    whole_window: Buffers,
    canvas: Option<Canvas>,
    atlas: Atlas,
    pages: Vec<TextureId>,
    /// The buffers of the mesh, which grow as needed.
    stream: Option<Buffers>,
    drawn_sprites: HashMap<String, Option<blake3::Hash>>,
}

impl Renderer {
    pub fn new() -> Renderer {
        let mut gpu = window::new_rendering_backend();
        let over =
            BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
        let corners = rect(0.0, 0.0, 1.0, 1.0).corners();
        let corners =
            corners.map(|at| Vertex { position: [at.x, at.y], uv: [at.x, 1.0 - at.y], color: [255; 4], wash: [0; 4] });
        let indices: [u32; 6] = [0, 1, 2, 0, 2, 3];
        Renderer {
            shapes: pipeline(gpu.as_mut(), SHAPE_SHADER, Some(over)),
            copy: pipeline(gpu.as_mut(), COPY_SHADER, None),
            whole_window: Buffers {
                vertices: gpu.new_buffer(
                    BufferType::VertexBuffer,
                    BufferUsage::Immutable,
                    BufferSource::slice(&corners),
                ),
                indices: gpu.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, BufferSource::slice(&indices)),
            },
            gpu,
            canvas: None,
            atlas: Atlas::default(),
            pages: Vec::new(),
            stream: None,
            drawn_sprites: HashMap::new(),
        }
    }

    /// Whether a sprite of the last frame has since been reloaded, added or removed.
    pub fn shows_stale_sprites(&self, sprites: &Sprites) -> bool {
        self.drawn_sprites.iter().any(|(id, hash)| sprites.get(id).map(|sprite| sprite.hash()) != *hash)
    }

    pub fn render(&mut self, list: &DrawList, sprites: &Sprites, window: Rect) {
        self.atlas.sweep();
        let mesh = Mesh::new(list, window, &mut self.atlas, sprites);
        self.upload_pictures();
        let (vertices, indices) = self.upload_mesh(&mesh);
        let pass = self.canvas_pass(window);
        self.gpu.begin_pass(Some(pass), PassAction::clear_color(0.0, 0.0, 0.0, 1.0));
        self.gpu.apply_pipeline(&self.shapes);
        self.gpu.apply_uniforms(UniformsSource::table(&[window.width, window.height]));
        for batch in mesh.batches.iter().filter(|batch| !batch.indices.is_empty() && !batch.clip.is_empty()) {
            let clip = batch.clip.snap();
            self.gpu.apply_scissor_rect(
                clip.x as i32,
                (window.height - clip.bottom()) as i32,
                clip.width as i32,
                clip.height as i32,
            );
            self.gpu.apply_bindings_from_slice(&[vertices], indices, &[self.pages[batch.page]]);
            self.gpu.draw(batch.indices.start as i32, batch.indices.len() as i32, 1);
        }
        self.gpu.end_render_pass();
        self.drawn_sprites = mesh.sprites;
    }

    /// Copies the last frame to the window, whose buffer is undefined after each swap.
    pub fn present(&mut self) {
        let Some(canvas) = &self.canvas else { return };
        self.gpu.begin_default_pass(PassAction::Nothing);
        self.gpu.apply_pipeline(&self.copy);
        self.gpu.apply_uniforms(UniformsSource::table(&[1.0_f32, 1.0]));
        self.gpu.apply_bindings_from_slice(&[self.whole_window.vertices], self.whole_window.indices, &[canvas.texture]);
        self.gpu.draw(0, 6, 1);
        self.gpu.end_render_pass();
        self.gpu.commit_frame();
    }

    fn canvas_pass(&mut self, area: Rect) -> RenderPass {
        if let Some(old) = self.canvas.take_if(|canvas| canvas.area != area) {
            self.gpu.delete_render_pass(old.pass);
        }
        let make = || {
            let texture =
                self.gpu.new_render_texture(texture(area.width as u32, area.height as u32, FilterMode::Nearest));
            Canvas { area, texture, pass: self.gpu.new_render_pass(texture, None) }
        };
        self.canvas.get_or_insert_with(make).pass
    }

    fn upload_pictures(&mut self) {
        for unused in self.pages.split_off(self.atlas.page_count().min(self.pages.len())) {
            self.gpu.delete_texture(unused);
        }
        while self.pages.len() < self.atlas.page_count() {
            let page = texture(PAGE_SIZE as u32, PAGE_SIZE as u32, FilterMode::Linear);
            self.pages.push(self.gpu.new_texture(TextureAccess::Static, TextureSource::Empty, page));
        }
        for upload in self.atlas.uploads.drain(..) {
            let Rect { x, y, width, height } = upload.area;
            self.gpu.texture_update_part(
                self.pages[upload.page],
                x as i32,
                y as i32,
                width as i32,
                height as i32,
                &upload.pixels,
            );
        }
    }

    fn upload_mesh(&mut self, mesh: &Mesh) -> (BufferId, BufferId) {
        let gpu = &mut self.gpu;
        let is_too_small = |old: &mut Buffers| {
            gpu.buffer_size(old.vertices) < size_of_val(&mesh.vertices[..])
                || gpu.buffer_size(old.indices) < size_of_val(&mesh.indices[..])
        };
        if let Some(old) = self.stream.take_if(is_too_small) {
            gpu.delete_buffer(old.vertices);
            gpu.delete_buffer(old.indices);
        }
        let stream = self.stream.get_or_insert_with(|| Buffers {
            vertices: gpu.new_buffer(
                BufferType::VertexBuffer,
                BufferUsage::Stream,
                BufferSource::empty::<Vertex>(mesh.vertices.len() * 2),
            ),
            indices: gpu.new_buffer(
                BufferType::IndexBuffer,
                BufferUsage::Stream,
                BufferSource::empty::<u32>(mesh.indices.len() * 2),
            ),
        });
        gpu.buffer_update(stream.vertices, BufferSource::slice(&mesh.vertices));
        gpu.buffer_update(stream.indices, BufferSource::slice(&mesh.indices));
        (stream.vertices, stream.indices)
    }
}

fn texture(width: u32, height: u32, filter: FilterMode) -> TextureParams {
    TextureParams { width, height, min_filter: filter, mag_filter: filter, ..TextureParams::default() }
}

fn pipeline(gpu: &mut dyn RenderingBackend, fragment: &str, color_blend: Option<BlendState>) -> Pipeline {
    let uniforms = UniformBlockLayout { uniforms: vec![UniformDesc::new("size", UniformType::Float2)] };
    let source = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment };
    let shader =
        gpu.new_shader(source, ShaderMeta { uniforms, images: vec!["image".into()] }).expect("our shaders compile");
    let attributes = [
        VertexAttribute::new("position", VertexFormat::Float2),
        VertexAttribute::new("texel", VertexFormat::Float2),
        VertexAttribute::new("color", VertexFormat::Byte4),
        VertexAttribute::new("wash", VertexFormat::Byte4),
    ];
    gpu.new_pipeline(
        &[BufferLayout::default()],
        &attributes,
        shader,
        PipelineParams { color_blend, ..PipelineParams::default() },
    )
}
