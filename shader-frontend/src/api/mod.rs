//! What goes into the front end and what comes out: plain data that can cross threads.

mod environment;
mod export;
mod outcome;
mod request;

pub use environment::{Cfg, CfgSet, CrateEnvironment, Edition};
pub use export::{CratePath, Export, ExportAnswer, ExportSources, Exports, SourceFile};
pub use outcome::{
    AbsentMember, Certainty, Compiled, Diagnostic, Excerpt, Facts, FieldOffset, LayoutFact,
    LayoutSubject, Outcome, PointeeFact, Projection,
};
pub use request::{EnclosingModule, EntrySource, Purpose, Request, SourceLocation};
