"""The texts of Qt's own buttons and dialogs. We translate them, as Qt has no Vietnamese."""

# Exactly as Qt spells them. In the catalogues they have the context "Qt".
# fmt: off
QT_TEXTS = (
    # Standard buttons
    "OK", "Cancel", "Close", "Save", "Open", "&Yes", "&No", "Apply", "Discard", "Don't Save",
    "Close without Saving", "Retry", "Reset", "Help", "Show Details...", "Hide Details...",
    # The one key that has no name printed on it
    "Space",
    # The menus of text fields
    "&Undo", "&Redo", "Cu&t", "&Copy", "&Paste", "Delete", "Select All", "&Select All",
    "&Step up", "Step &down",
    # The application menu of macOS
    "About %1", "Preferences...", "Services", "Hide %1", "Hide Others", "Show All", "Quit %1",
    # The file dialog, where the system has none
    "&Open", "&Save", "&Choose", "Save As", "&Look in:", "Look in:", "File &name:", "Directory:",
    "Files of &type:", "Files of type:", "All Files (*)", "Back", "Forward", "Parent Directory",
    "Create New Folder", "New Folder", "&New Folder", "List View", "Detail View", "&Rename",
    "&Delete", "Remove", "Show &hidden files", "Computer", "Name", "Size", "Type", "Date Modified",
    "Folder", "File", "Drive", "%1 already exists.\nDo you want to replace it?",
    "%1\nFile not found.\nPlease verify the correct file name was given.",
    "%1\nDirectory not found.\nPlease verify the correct directory name was given.",
    "Are you sure you want to delete '%1'?",
    # The print dialog, where the system has none
    "Print", "&Print", "Printer", "&Name:", "P&roperties", "Location:", "Type:", "Output &file:",
    "Print to File (PDF)", "Local file", "Write PDF file", "&Options >>", "&Options <<", "Options",
    "Copies", "Copies:", "Pages", "Print range", "Print all", "Pages from", "to", "Page Set:",
    "All Pages", "Odd Pages", "Even Pages", "Output Settings", "Collate", "Reverse", "Color Mode",
    "Color", "Grayscale", "Duplex Printing", "None", "Long side", "Short side",
    "Printer Properties", "Page", "Paper", "Page size:", "Width:", "Height:", "Orientation",
    "Portrait", "Landscape", "Margins", "Page Layout", "Page order:", "Pages per sheet:",
    "%1 already exists.\nDo you want to overwrite it?",
)
# fmt: on
