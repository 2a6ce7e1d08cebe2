"""The words after which a name is likely, since Khmer has no capitals to show one."""

BEFORE_A_NAME = (
    "ឈ្មោះ|នាម|លោក|អ្នកស្រី|អ្នកនាង|កញ្ញា|ឧត្ត?ដ?ម|ជំទាវ|សម្[តដ]េច|ឧកញ៉ា|តេជោ|បណ្ឌិត|ឪពុក|ម្[តដ]ាយ|កុមារ|ខ្ញុំបាទ|នាងខ្ញុំ"
    "|ភូមិ|ឃុំ|សង្កាត់|ស្រុក|ខណ្ឌ"
)
"""A regular expression."""
