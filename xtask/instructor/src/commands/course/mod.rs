//! `cargo xtask course`: runs `dist`, `grade` and `review` with the choices of `course.toml`, and
//! adds the marks up.

mod status;

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::Result;
use chrono::{Days, Local, NaiveDate};
use tempfile::TempDir;
use xtask::course::Kit;
use xtask::report::{Page, Tone, show};

use super::grade::{self, RunOptions};
use super::result_args::ExportArgs;
use super::summary::quoted;
use super::{dist, review};
use crate::editions::Edition;
use crate::formats::{time, zip_folder};
use crate::grading::Run;
use crate::handout::write_list;
use crate::intake::Layout;
use crate::results::Choices;
use crate::term::{
    Class, Course, PLAN, Progress, WeeklyHandout, Withheld, write_marks, write_template,
};
use crate::verify::ensure_sound;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Write a commented course.toml for a twelve-week term
    Init {
        /// A day of the first week, as in 2027-09-06. Without it, next week
        #[arg(long, value_name = "DATE")]
        start: Option<NaiveDate>,
        #[command(flatten)]
        folder: Folder,
    },
    /// Say where each assignment stands, and what to type next
    Status(Folder),
    /// Write NAME/handout.zip, for new students and for those who have an earlier week
    Dist(Named),
    /// Grade into NAME/results
    Grade(GradeArgs),
    /// Mark an assignment by hand, in a browser
    Review {
        #[command(flatten)]
        named: Named,
        #[command(flatten)]
        page: review::PageArgs,
    },
    /// Write the final marks: marks.csv for the registry, and a page
    Marks(Folder),
}

#[derive(Debug, clap::Args)]
pub struct Folder {
    /// The course's folder. Without it, course/ in the kit
    #[arg(long, value_name = "DIR")]
    course: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
pub struct Named {
    /// An assignment's name in course.toml
    name: String,
    #[command(flatten)]
    folder: Folder,
}

#[derive(Debug, clap::Args)]
pub struct GradeArgs {
    #[command(flatten)]
    named: Named,
    /// Submissions, or Moodle's or Canvas's download, to add to the class. Without any, the same as before
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    exports: ExportArgs,
    /// What each PATH is
    #[arg(long, value_enum)]
    layout: Option<Layout>,
    /// How many submissions to judge at once. Without it, one for each core
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// For this run, give students' code all your rights, where it cannot be confined
    #[arg(long)]
    unconfined: bool,
}

impl Folder {
    fn path(&self, kit: &Kit) -> PathBuf {
        let in_the_kit = || {
            let here = std::env::current_dir().unwrap_or_default();
            kit.root
                .strip_prefix(here)
                .unwrap_or(&kit.root)
                .join("course")
        };
        self.course.clone().unwrap_or_else(in_the_kit)
    }

    fn load<'a>(&self, kit: &'a Kit) -> Result<Course<'a>> {
        Course::load(kit, &self.path(kit))
    }

    /// The whole command line for `words`, such as `dist lab1`, on this course.
    fn command(&self, words: &str) -> String {
        let option = self
            .course
            .as_ref()
            .map(|path| format!(" --course {}", quoted(path)));
        format!("cargo xtask course {words}{}", option.unwrap_or_default())
    }
}

impl Named {
    /// The course, and the index of the named assignment.
    fn load<'a>(&self, kit: &'a Kit) -> Result<(Course<'a>, usize)> {
        let course = self.folder.load(kit)?;
        let index = course.index_of(&self.name)?;
        Ok((course, index))
    }
}

pub fn run(kit: &Kit, command: &Command) -> Result<()> {
    match command {
        Command::Init { start, folder } => init(kit, folder, *start),
        Command::Status(folder) => status::run(kit, folder),
        Command::Dist(named) => hand_out(kit, named),
        Command::Grade(args) => grade(kit, args),
        Command::Review { named, page } => {
            let (course, index) = named.load(kit)?;
            let planned = &course.assignments[index];
            anyhow::ensure!(
                Run::path(&planned.results()).exists(),
                "{} is not graded yet. Run `{}` first.",
                planned.name,
                named
                    .folder
                    .command(&format!("grade {} DOWNLOAD.zip", planned.name))
            );
            review::review(kit, &planned.results(), Some(planned.write_rubric()?), page)
        }
        Command::Marks(folder) => marks(kit, folder),
    }
}

fn init(kit: &Kit, folder: &Folder, start: Option<NaiveDate>) -> Result<()> {
    let path = folder.path(kit);
    write_template(
        &path,
        start.unwrap_or(Local::now().date_naive() + Days::new(7)),
    )?;
    let mut page = Page::default();
    page.heading(Tone::Good, "The plan of a twelve-week term is ready.");
    page.action("plan", path.join(PLAN).display());
    page.action("class", path.join(Class::FILE).display());
    page.action("next", folder.command("status"));
    Ok(show(page)?)
}

fn hand_out(kit: &Kit, named: &Named) -> Result<()> {
    let (course, index) = named.load(kit)?;
    let planned = &course.assignments[index];
    let now = Local::now().fixed_offset();
    let WeeklyHandout {
        mut handout,
        withheld,
    } = course.handout(kit, index, now)?;
    for part in &handout.parts {
        ensure_sound(kit, part.track)?;
    }
    let mut written = Vec::new();
    for edition in Edition::each(kit, planned.track, None)? {
        let edition = edition?;
        let mut handout = course.handout(&edition.kit, index, now)?.handout;
        handout.choices.edition.clone_from(&edition.name);
        // Assemble outside the kit, whose workspace and `.cargo` would otherwise apply to the hand-out.
        let stage = TempDir::with_prefix("menagerie-")?;
        handout.assemble(stage.path())?;
        write_list(stage.path(), &handout.student_files(), |_| false)?;
        let path = planned.handout_of(edition.name.as_deref());
        zip_folder(stage.path(), &path)?;
        written.push(path);
    }
    // The paths below name the editions.
    handout.choices.edition = None;

    let mut page = Page::default();
    page.heading(
        Tone::Good,
        format!("The hand-out of {} is ready.", planned.name),
    );
    dist::describe(&mut page, &handout);
    for solutions in &withheld {
        page.field("withheld", &why_withheld(solutions));
    }
    for path in written {
        page.action("written", path.display());
    }
    if let Some(list) = course.deal_editions(planned)? {
        page.action("for whom", list.display());
    }
    page.gap();
    page.prose(0, match planned.is_exam {
        true => "Students unpack it into a new folder.",
        false => "A new student unpacks it. One who has an earlier week runs `cargo xtask update handout.zip` in their folder.",
    });
    Ok(show(page)?)
}

fn why_withheld(
    Withheld {
        of,
        waits_for,
        until,
    }: &Withheld,
) -> String {
    match until {
        Some(until) => format!(
            "The solutions of {of}, since {waits_for} is open for some student until {}.",
            time::in_words(*until)
        ),
        None => format!(
            "The solutions of {of}, since {waits_for} marks the same steps and has no deadline."
        ),
    }
}

fn grade(kit: &Kit, args: &GradeArgs) -> Result<()> {
    let (course, index) = args.named.load(kit)?;
    let planned = &course.assignments[index];
    let out = planned.results();
    if let Ok(run) = Run::load(&out) {
        planned.ensure_same_year(&run.rubric)?;
    }
    let has_list = !course.class.students.is_empty();
    let choices = Choices {
        track: Some(planned.track.name.to_string()),
        steps: planned.steps.clone(),
        all_steps: planned.steps.is_none(),
        rubric: Some(planned.write_rubric()?.to_path_buf()),
        inputs: args.paths.clone(),
        layout: args.layout,
        locale: Some(course.locale),
        language: Some(course.language.clone()),
        class_list: has_list.then(|| course.folder.join(Class::FILE)),
        ..args.exports.choices()
    };
    let options = RunOptions {
        shard: None,
        jobs: args.jobs,
        is_unconfined: args.unconfined,
        with_similarity: args.exports.similarity,
        review: args
            .named
            .folder
            .command(&format!("review {}", planned.name)),
    };
    grade::grade(kit, &out, &choices, &options)
}

fn marks(kit: &Kit, folder: &Folder) -> Result<()> {
    let course = folder.load(kit)?;
    let progress = Progress::read(kit, &course)?;
    let [html, csv] = write_marks(&course, &progress)?;
    let students = &progress.students;
    let done = students
        .iter()
        .filter(|student| course.final_mark(&student.parts).is_ok())
        .count();
    let behind = students
        .iter()
        .filter_map(|student| student.falling_behind(&course));

    let mut page = Page::default();
    let tone = if done == students.len() {
        Tone::Good
    } else {
        Tone::Careful
    };
    page.heading(
        tone,
        format!(
            "Final marks: {done} of {}, out of {}.",
            students.len(),
            course.scale
        ),
    );
    if done < students.len() {
        page.prose(
            2,
            "The others have an empty `final`, and their `note` says what it waits for.",
        );
    }
    page.prose(2, &format!("Falling behind: {}.", behind.count()));
    page.gap();
    page.action("open", html.display());
    page.action("registry", csv.display());
    if done < students.len() {
        page.action("next", folder.command("status"));
    }
    Ok(show(page)?)
}
